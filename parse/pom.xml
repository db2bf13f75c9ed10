<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>logtally</groupId>
    <artifactId>logtally-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>logtally-parse</artifactId>
  <description>From records to columns: log formats, their detection, and times.</description>

  <dependencies>
    <dependency>
      <groupId>logtally</groupId>
      <artifactId>logtally-pattern</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-csv</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Parsing the catalogue's TOML files would take longer than a short run, so the build does it. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <executions>
          <execution>
            <id>compile-catalogue</id>
            <phase>process-classes</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <mainClass>logtally.parse.catalogue.CatalogueCompiler</mainClass>
              <arguments>
                <argument>${project.build.outputDirectory}/logtally/parse/catalogue</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
