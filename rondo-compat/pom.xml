<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.rondo</groupId>
    <artifactId>rondo-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>rondo-compat</artifactId>
  <description>Runs programs written for Open MPI's Java bindings or MPJ Express.</description>

  <properties>
    <module.name>org.rondo.compat</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.rondo</groupId>
      <artifactId>rondo-core</artifactId>
    </dependency>
  </dependencies>
</project>
