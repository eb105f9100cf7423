<?xml version="1.0" encoding="UTF-8"?>
<!-- Names the Neo4j server that the tests start, and its Browser. Keep the server's version equal to the one in docker-compose.yml. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>notables</groupId>
  <artifactId>test-server</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId>
      <artifactId>neo4j</artifactId>
      <version>5.26.30</version>
    </dependency>
    <dependency>
      <groupId>org.neo4j.client</groupId>
      <artifactId>neo4j-browser</artifactId>
      <version>5.24.0</version>
    </dependency>
  </dependencies>
</project>
