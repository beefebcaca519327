<?xml version="1.0" encoding="UTF-8"?>
<?artifactRepository version='1.1.0'?>
<repository name="z80check" type="org.eclipse.equinox.p2.artifact.repository.simpleRepository" version="1">
  <mappings size="2">
    <rule filter="(classifier=osgi.bundle)" output="$${repoUrl}/plugins/$${id}_$${version}.jar"/>
    <rule filter="(classifier=org.eclipse.update.feature)" output="$${repoUrl}/features/$${id}_$${version}.jar"/>
  </mappings>
  <artifacts size="2">
    <artifact classifier="osgi.bundle" id="org.z80check.eclipse" version="${version}">
      <properties size="3">
        <property name="artifact.size" value="${plugin.size}"/>
        <property name="download.size" value="${plugin.size}"/>
        <property name="download.checksum.sha-256" value="${plugin.sha}"/>
      </properties>
    </artifact>
    <artifact classifier="org.eclipse.update.feature" id="org.z80check.feature" version="${version}">
      <properties size="3">
        <property name="artifact.size" value="${feature.size}"/>
        <property name="download.size" value="${feature.size}"/>
        <property name="download.checksum.sha-256" value="${feature.sha}"/>
      </properties>
    </artifact>
  </artifacts>
</repository>
