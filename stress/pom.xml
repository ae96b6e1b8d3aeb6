<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.rondo</groupId>
    <artifactId>rondo-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>rondo-stress</artifactId>
  <description>jcstress tests of the shared-memory protocols. A forbidden outcome fails the build.</description>

  <dependencies>
    <dependency>
      <groupId>org.rondo</groupId>
      <artifactId>rondo-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jcstress</groupId>
      <artifactId>jcstress-core</artifactId>
      <version>${jcstress.version}</version>
    </dependency>
  </dependencies>

  <properties>
    <jcstress.version>0.16</jcstress.version>
    <!-- One JVM for each test, which accesses memory as ranks do under the launcher. -->
    <jcstress.options>-f 1 -fsm 1 -iters 1 -time 700 -sc false -af NONE -jvmArgs "-XX:+UseSerialGC --enable-native-access=ALL-UNNAMED"</jcstress.options>
    <errorprone.main>-Xplugin:ErrorProne -XepExcludedPaths:.*/generated-sources/.* -Xep:NullAway:ERROR -XepOpt:NullAway:OnlyNullMarked=true</errorprone.main>
    <maven.install.skip>true</maven.install.skip>
    <skipTests>false</skipTests>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>org.openjdk.jcstress</groupId>
              <artifactId>jcstress-core</artifactId>
              <version>${jcstress.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.3</version>
        <executions>
          <execution>
            <id>jcstress</id>
            <phase>integration-test</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <skip>${skipTests}</skip>
              <executable>java</executable>
              <workingDirectory>${project.build.directory}</workingDirectory>
              <commandlineArgs>-cp %classpath org.openjdk.jcstress.Main -strideSize 16 -strideCount 8 ${jcstress.options}</commandlineArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>long</id>
      <properties>
        <!-- The interpreter, each compiler, and C2 with its random schedulers; memory accesses are checked. -->
        <jcstress.options>-f 1 -fsm 2 -iters 3 -time 1000 -sc false</jcstress.options>
      </properties>
    </profile>
  </profiles>
</project>
