<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>logtally</groupId>
    <artifactId>logtally-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>logtally-pattern</artifactId>
  <description>Patterns in RE2's syntax, as automata over bytes; literal search.</description>

  <dependencies>
    <dependency>
      <groupId>logtally</groupId>
      <artifactId>logtally-core</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.re2j</groupId>
      <artifactId>re2j</artifactId>
    </dependency>
  </dependencies>
</project>
