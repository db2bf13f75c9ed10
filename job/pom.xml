<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>logtally</groupId>
    <artifactId>logtally-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>logtally-job</artifactId>
  <description>Plans a run and runs it, on threads or as a Hadoop Streaming job.</description>

  <dependencies>
    <dependency>
      <groupId>logtally</groupId>
      <artifactId>logtally-mapper</artifactId>
    </dependency>
    <dependency>
      <groupId>logtally</groupId>
      <artifactId>logtally-reducer</artifactId>
    </dependency>
    <dependency>
      <groupId>logtally</groupId>
      <artifactId>logtally-formats</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-streaming</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <!-- What an installation of Hadoop logs with. -->
    <dependency>
      <groupId>ch.qos.reload4j</groupId>
      <artifactId>reload4j</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client-runtime</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-jdk14</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
