<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.z80check</groupId>
    <artifactId>z80check-parent</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>z80check-kernel</artifactId>
  <description>Internal: problems and their rules, running a case, and findings.</description>

  <dependencies>
    <dependency>
      <groupId>org.z80check</groupId>
      <artifactId>z80check-emulator</artifactId>
    </dependency>
    <dependency>
      <groupId>org.z80check</groupId>
      <artifactId>z80check-toolchain</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Other modules' tests build problems by hand too. Maven needs the jar even when tests are skipped. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <skip>false</skip>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
