<!-- A user of the four library modules, whose dependencies scripts/test-consumers lists. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>library</artifactId>
  <version>1</version>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.execbench</groupId>
        <artifactId>execbench-bom</artifactId>
        <version>${execbench.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>dev.execbench</groupId>
      <artifactId>execbench-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.execbench</groupId>
      <artifactId>execbench-executors</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.execbench</groupId>
      <artifactId>execbench-scoring</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.execbench</groupId>
      <artifactId>execbench-suites</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
      </plugin>
    </plugins>
  </build>
</project>
