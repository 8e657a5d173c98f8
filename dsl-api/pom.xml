<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.shadegrown</groupId>
    <artifactId>shadegrown-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>shadegrown-dsl-api</artifactId>
  <description>Annotations, shader types, built-ins and reflection records</description>

  <build>
    <resources>
      <resource>
        <!-- The compiler translates these built-ins from their Java source. -->
        <directory>src/main/java</directory>
        <targetPath>META-INF/shadegrown/source</targetPath>
        <includes>
          <include>dev/shadegrown/Frexp.java</include>
          <include>dev/shadegrown/Modf.java</include>
          <include>dev/shadegrown/internal/Matrices.java</include>
          <include>dev/shadegrown/internal/Numbers.java</include>
          <include>dev/shadegrown/internal/Tile.java</include>
          <include>dev/shadegrown/internal/Words.java</include>
        </includes>
      </resource>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <dependencies>
          <dependency>
            <groupId>dev.shadegrown</groupId>
            <artifactId>shadegrown-dsl-generator</artifactId>
            <version>${project.version}</version>
          </dependency>
        </dependencies>
        <executions>
          <execution>
            <id>generate-api</id>
            <phase>generate-sources</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <mainClass>dev.shadegrown.generator.Generator</mainClass>
              <includeProjectDependencies>false</includeProjectDependencies>
              <includePluginDependencies>true</includePluginDependencies>
              <arguments>
                <argument>${project.build.directory}/generated-sources/api</argument>
              </arguments>
              <sourceRoot>${project.build.directory}/generated-sources/api</sourceRoot>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
