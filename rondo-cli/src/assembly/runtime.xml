<?xml version="1.0" encoding="UTF-8"?>
<!-- What the command needs to run. -->
<component xmlns="http://maven.apache.org/ASSEMBLY-COMPONENT/2.2.0">
  <fileSets>
    <fileSet>
      <directory>src/dist/bin</directory>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>src/dist/lib</directory>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
  </fileSets>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <!-- Without a version, so that a new jar replaces the old one. -->
      <outputFileNameMapping>${artifact.artifactId}.jar</outputFileNameMapping>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </dependencySet>
  </dependencySets>
</component>
