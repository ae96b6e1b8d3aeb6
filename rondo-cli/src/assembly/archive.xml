<?xml version="1.0" encoding="UTF-8"?>
<!-- target/rondo-VERSION.tar.gz: the distribution. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <componentDescriptors>
    <componentDescriptor>runtime.xml</componentDescriptor>
  </componentDescriptors>
  <fileSets>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>README.md</include>
        <include>LICENSE*</include>
        <include>docs/**</include>
        <include>examples/**</include>
      </includes>
      <excludes>
        <exclude>examples/pom.xml</exclude>
        <exclude>examples/target/**</exclude>
      </excludes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
  </fileSets>
</assembly>
