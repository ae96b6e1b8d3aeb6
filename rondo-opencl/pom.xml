<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.rondo</groupId>
    <artifactId>rondo-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>rondo-opencl</artifactId>
  <name>Rondo OpenCL</name>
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

  <profiles>
    <profile>
      <id>long</id>
      <properties>
        <env.RONDO_TEST_MPI>/opt/rondo-mpi</env.RONDO_TEST_MPI>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>on-intel</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <environmentVariables>
                    <OCL_ICD_VENDORS>${env.RONDO_TEST_MPI}/intel-opencl-rt/etc/OpenCL/vendors</OCL_ICD_VENDORS>
                  </environmentVariables>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
