<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.z80check</groupId>
    <artifactId>z80check-parent</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>z80check-workflow</artifactId>
  <description>Internal: what each command does.</description>

  <dependencies>
    <dependency>
      <groupId>org.z80check</groupId>
      <artifactId>z80check-toolchain</artifactId>
    </dependency>
    <dependency>
      <groupId>org.z80check</groupId>
      <artifactId>z80check-spec</artifactId>
    </dependency>
    <dependency>
      <groupId>org.z80check</groupId>
      <artifactId>z80check-corpus</artifactId>
    </dependency>
    <dependency>
      <groupId>org.z80check</groupId>
      <artifactId>z80check-fuzz</artifactId>
    </dependency>
    <dependency>
      <groupId>org.z80check</groupId>
      <artifactId>z80check-proof</artifactId>
    </dependency>
    <dependency>
      <groupId>org.z80check</groupId>
      <artifactId>z80check-optimizer</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tomlj</groupId>
      <artifactId>tomlj</artifactId>
      <version>1.1.1</version>
    </dependency>
    <!-- javac needs the annotations on tomlj's classes, which tomlj does not pass on. -->
    <dependency>
      <groupId>org.checkerframework</groupId>
      <artifactId>checker-qual</artifactId>
      <version>3.21.2</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.z80check</groupId>
      <artifactId>z80check-kernel</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
