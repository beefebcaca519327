<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.z80check</groupId>
    <artifactId>z80check-parent</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>z80check-optimizer</artifactId>
  <description>Internal: searches for faster and smaller variants of a routine, and has them proved.</description>

  <dependencies>
    <dependency>
      <groupId>org.z80check</groupId>
      <artifactId>z80check-analysis</artifactId>
    </dependency>
    <dependency>
      <groupId>org.z80check</groupId>
      <artifactId>z80check-toolchain</artifactId>
    </dependency>
    <dependency>
      <groupId>org.z80check</groupId>
      <artifactId>z80check-fuzz</artifactId>
    </dependency>
  </dependencies>
</project>
