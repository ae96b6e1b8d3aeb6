<?xml version="1.0" encoding="UTF-8"?>
<!-- target/rondo: the installation that the checkout's script and the tests run. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>folder</id>
  <formats>
    <format>dir</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <componentDescriptors>
    <componentDescriptor>runtime.xml</componentDescriptor>
  </componentDescriptors>
</assembly>
