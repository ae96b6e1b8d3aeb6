package org.rondo.cli;

import java.util.List;
import java.util.concurrent.Callable;
import org.rondo.cli.doctor.Doctor;
import org.rondo.cli.doctor.Finding;
import org.rondo.cli.install.Installation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code rondo doctor}. */
@Command(name = "doctor", description = "Show what this machine offers, and how to get what it lacks.")
final class DoctorCommand implements Callable<Integer> {
    @Mixin
    HelpOption help = new HelpOption();

    @Override
    public Integer call() throws InterruptedException {
        print("Rondo", List.of(Installation.version()));
        for (Finding finding : Doctor.examine()) {
            print(finding.subject(), finding.facts());
            if (!finding.fix().isEmpty()) print("  Fix:", finding.fix().lines().toList());
        }
        return 0;
    }

    private static void print(String label, List<String> lines) {
        for (int i = 0; i < lines.size(); i++) System.out.printf("%-15s%s%n", i == 0 ? label : "", lines.get(i));
    }
}
