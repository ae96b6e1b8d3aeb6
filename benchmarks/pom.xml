<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.rondo</groupId>
    <artifactId>rondo-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>rondo-benchmarks</artifactId>
  <description>Rondo beside its peers.</description>

  <dependencies>
    <dependency>
      <groupId>org.rondo</groupId>
      <artifactId>rondo-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.rondo</groupId>
      <artifactId>rondo-linalg</artifactId>
    </dependency>
    <dependency>
      <groupId>org.rondo</groupId>
      <artifactId>rondo-opencl</artifactId>
    </dependency>
    <dependency>
      <groupId>org.rondo</groupId>
      <artifactId>rondo-compat</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jocl</groupId>
      <artifactId>jocl</artifactId>
      <version>2.0.6</version>
    </dependency>
  </dependencies>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <stripVersion>true</stripVersion>
              <silent>true</silent>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
