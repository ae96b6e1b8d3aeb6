<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.rondo</groupId>
    <artifactId>rondo-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>rondo-opencl</artifactId>
  <description>OpenCL kernels from Java, on any rank.</description>

  <properties>
    <module.name>org.rondo.opencl</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.rondo</groupId>
      <artifactId>rondo-core</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>--enable-native-access=ALL-UNNAMED</argLine>
          <environmentVariables>
            <POCL_CACHE_DIR>${project.build.directory}/pocl-cache</POCL_CACHE_DIR>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
