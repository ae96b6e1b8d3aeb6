<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.rondo</groupId>
    <artifactId>rondo-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>rondo-compat</artifactId>
  <name>Rondo for Java MPI programs</name>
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

  <!-- src/twins holds the classes whose names differ from others only in case. See build/PackTwins.java. -->
  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>pack-twins</id>
            <phase>package</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>java</executable>
              <classpathScope>compile</classpathScope>
              <arguments>
                <argument>-XX:TieredStopAtLevel=1</argument>
                <argument>${maven.multiModuleProjectDirectory}/build/PackTwins.java</argument>
                <argument>${project.build.directory}/${project.build.finalName}.jar</argument>
                <classpath/>
                <argument>${project.basedir}/src/main/java</argument>
                <argument>${project.basedir}/src/twins/java</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <version>3.6.1</version>
        <executions>
          <execution>
            <goals>
              <goal>add-source</goal>
            </goals>
            <configuration>
              <sources>
                <source>src/twins/java</source>
              </sources>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
