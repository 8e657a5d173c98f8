<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.shadegrown</groupId>
    <artifactId>shadegrown-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>shadegrown-benchmarks</artifactId>
  <description>Times Shadegrown beside hand-written WGSL, plain C and its peers</description>

  <properties>
    <maven.compiler.release>22</maven.compiler.release>
    <jar.phase>package</jar.phase>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.shadegrown</groupId>
      <artifactId>shadegrown-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.shadegrown</groupId>
      <artifactId>shadegrown-examples</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.shadegrown</groupId>
      <artifactId>shadegrown-processor</artifactId>
    </dependency>
    <dependency>
      <groupId>com.aparapi</groupId>
      <artifactId>aparapi</artifactId>
      <version>3.0.2</version>
    </dependency>
    <dependency>
      <groupId>club.doki7</groupId>
      <artifactId>webgpu</artifactId>
      <version>0.4.2</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths>
            <path>
              <groupId>dev.shadegrown</groupId>
              <artifactId>shadegrown-processor</artifactId>
              <version>${project.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
