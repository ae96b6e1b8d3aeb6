<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.rondo</groupId>
    <artifactId>rondo-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>rondo-linalg</artifactId>
  <name>Rondo linear algebra</name>
  <description>SIMD kernels, distributed vectors and matrices, solvers, and matrix files.</description>

  <dependencies>
    <dependency>
      <groupId>org.rondo</groupId>
      <artifactId>rondo-core</artifactId>
    </dependency>
    <dependency>
      <groupId>de.siegmar</groupId>
      <artifactId>fastcsv</artifactId>
      <version>4.4.0</version>
    </dependency>
    <dependency>
      <groupId>org.ejml</groupId>
      <artifactId>ejml-ddense</artifactId>
      <version>0.46.1</version>
    </dependency>
  </dependencies>

  <properties>
    <module.name>org.rondo.linalg</module.name>
    <argLine>--add-modules jdk.incubator.vector -XX:+UseSerialGC -Drondo.simd=eager</argLine>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <!-- A JVM fixes its vector width as it starts, so the kernels are tested again in a JVM for each. -->
        <executions>
          <execution>
            <id>128-bit</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <groups>kernels</groups>
              <reportNameSuffix>128-bit</reportNameSuffix>
              <argLine>${argLine} -XX:MaxVectorSize=16 -Drondo.test.ranks=2</argLine>
            </configuration>
          </execution>
          <!-- As rondo run starts a job: on plain loops, and with the system's BLAS. -->
          <execution>
            <id>plain</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <groups>kernels</groups>
              <reportNameSuffix>plain</reportNameSuffix>
              <argLine>${argLine} -Drondo.simd=auto --enable-native-access=ALL-UNNAMED -Drondo.test.ranks=2</argLine>
            </configuration>
          </execution>
          <execution>
            <id>scalar</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <groups>kernels</groups>
              <reportNameSuffix>scalar</reportNameSuffix>
              <argLine>-XX:+UseSerialGC -Drondo.test.ranks=2</argLine>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>long</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <!-- This differs from the default run only on a CPU with wider vectors. -->
            <executions>
              <execution>
                <id>256-bit</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <groups>kernels</groups>
                  <reportNameSuffix>256-bit</reportNameSuffix>
                  <argLine>${argLine} -XX:+IgnoreUnrecognizedVMOptions -XX:UseAVX=2</argLine>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
