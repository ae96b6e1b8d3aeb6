<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.rondo</groupId>
    <artifactId>rondo-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>rondo-linalg</artifactId>
  <description>SIMD kernels, distributed vectors and matrices, and matrix files.</description>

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
  </dependencies>
</project>
