<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.shadegrown</groupId>
    <artifactId>shadegrown-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>shadegrown-examples</artifactId>
  <description>Runnable programs</description>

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
      <artifactId>shadegrown-processor</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.shadegrown</groupId>
      <artifactId>shadegrown-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.shadegrown</groupId>
      <artifactId>shadegrown-std</artifactId>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId>
      <artifactId>lwjgl</artifactId>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId>
      <artifactId>lwjgl</artifactId>
      <classifier>${lwjgl.natives}</classifier>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId>
      <artifactId>lwjgl-glfw</artifactId>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId>
      <artifactId>lwjgl-glfw</artifactId>
      <classifier>${lwjgl.natives}</classifier>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <configuration>
          <java>
            <includes>
              <include>src/*/java/**/*.java</include>
              <!-- A project of its own, so that this build does not fetch Spark. -->
              <include>spark/src/**/*.java</include>
            </includes>
          </java>
        </configuration>
      </plugin>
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
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compilerArgs>
                <arg>-Ashadegrown.export=${project.build.directory}/web</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
