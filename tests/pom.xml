<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.rondo</groupId>
    <artifactId>rondo-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>rondo-tests</artifactId>
  <description>Tests that start whole jobs, on every back end.</description>

  <dependencies>
    <dependency>
      <groupId>org.rondo</groupId>
      <artifactId>rondo-cli</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>2.22.4</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <excludedGroups>extended</excludedGroups>
    <!-- A job leaves a core idle for much of its start and end. -->
    <forkCount>2</forkCount>
    <argLine>--enable-native-access=ALL-UNNAMED -XX:+UseSerialGC</argLine>
  </properties>

  <profiles>
    <!-- Only the tests that a plain build leaves out. -->
    <profile>
      <id>extended</id>
      <properties>
        <excludedGroups/>
        <groups>extended</groups>
      </properties>
    </profile>
    <profile>
      <id>long</id>
      <properties>
        <excludedGroups/>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <systemPropertyVariables>
                <rondo.long>true</rondo.long>
                <!-- Some tests then do fifty times as much. -->
                <junit.jupiter.execution.timeout.default>15m</junit.jupiter.execution.timeout.default>
                <rondo.test.kills>200</rondo.test.kills>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
