<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.rondo</groupId>
    <artifactId>rondo-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>rondo-core</artifactId>
  <description>Ranks, messages, collectives and one-sided memory, on threads, processes and MPI.</description>

  <properties>
    <module.name>org.rondo</module.name>
  </properties>
</project>
