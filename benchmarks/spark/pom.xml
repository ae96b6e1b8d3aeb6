<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>org.rondo</groupId>
  <artifactId>rondo-spark-peer</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <description>Fetches Spark for one comparison. It is no module of the build, which need not download it.</description>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>4.3.0</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <configuration>
          <outputDirectory>${project.basedir}/../target/peers/spark</outputDirectory>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
