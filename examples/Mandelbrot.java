// Draws the Mandelbrot set. Each rank colours a band of rows with an OpenCL kernel, and rank 0 joins the bands.
//
//   rondo run -n 4 examples/Mandelbrot.java [FILE.png [WIDTH]]

import java.awt.image.BufferedImage;
import javax.imageio.ImageIO;
import org.rondo.DataType;
import org.rondo.Partition;
import org.rondo.Rondo;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.opencl.DeviceBuffer;
import org.rondo.opencl.Kernel;
import org.rondo.opencl.Mapping;
import org.rondo.opencl.OpenCl;
import org.rondo.opencl.Range;

static final String SOURCE = """
        // Fused multiply-adds would make the picture depend on the device.
        #pragma OPENCL FP_CONTRACT OFF

        kernel void mandelbrot(float2 corner, float step, global int *band) {
            size_t column = get_global_id(0), row = get_global_id(1);
            float2 c = corner + step * (float2)(column, row);
            float2 z = 0;
            int turns = 0;
            for (; turns < 256 && z.x * z.x + z.y * z.y <= 4; turns++) {
                z = (float2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
            }
            int3 rgb = turns == 256 ? (int3)0 : min(turns * (int3)(5, 9, 18), 255);
            band[(row - get_global_offset(1)) * get_global_size(0) + column] = rgb.x << 16 | rgb.y << 8 | rgb.z;
        }
        """;

void main(String[] args) {
    Path file = Path.of(args.length > 0 ? args[0] : "mandelbrot.png");
    int width = args.length > 1 ? Integer.parseInt(args[1]) : 1200;
    int height = Math.ceilDiv(width * 3, 4);

    Rondo.run(team -> {
        int[] pixels = new int[team.rank() == 0 ? Math.multiplyExact(width, height) : 0];
        try (OpenCl cl = OpenCl.open(team)) {
            // Mapping lets the band go from the device's buffer to rank 0 with no copy between.
            try (Mapping band = drawBand(team, cl, width, height).map()) {
                team.gather(band.span(), Span.of(pixels), 0);
            }
            if (team.rank() == 0) {
                save(pixels, width, height, file);
                IO.println("Drew " + file + ", " + width + " x " + height + ", on " + cl.device());
            }
        }
    });
}

DeviceBuffer drawBand(Team team, OpenCl cl, int width, int height) {
    Partition rows = Partition.even(height, team.size());
    long myRows = rows.count(team.rank());
    DeviceBuffer band = cl.allocate(DataType.INT, myRows * width);

    Kernel mandelbrot = cl.build(SOURCE).kernel("mandelbrot");
    Range range = Range.of(width, myRows).offset(0, rows.start(team.rank()));
    mandelbrot.launch(range, Span.of(new float[] {-2.25f, -1.2f}), 3.2f / width, band);
    return band;
}

void save(int[] pixels, int width, int height, Path file) throws IOException {
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    image.setRGB(0, 0, width, height, pixels, 0, width);
    try (OutputStream out = Files.newOutputStream(file)) {
        ImageIO.write(image, "png", out);
    }
}
