<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.rondo</groupId>
    <artifactId>rondo-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>rondo-examples</artifactId>
  <description>Example programs, one source file each. Built only to check them.</description>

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
  </dependencies>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <errorprone.main>-Xplugin:ErrorProne -Xep:DefaultPackage:OFF -Xep:NullAway:OFF -XepOpt:NullAway:OnlyNullMarked=true</errorprone.main>
  </properties>

  <build>
    <sourceDirectory>${project.basedir}</sourceDirectory>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <includes>
            <include>*.java</include>
          </includes>
        </configuration>
      </plugin>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <configuration>
          <!-- The palantir formatter cannot read compact source files. These follow its style unchecked. -->
          <java combine.self="override">
            <includes>
              <include>*.java</include>
            </includes>
            <trimTrailingWhitespace/>
            <endWithNewline/>
          </java>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
