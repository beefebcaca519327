<?xml version="1.0" encoding="UTF-8"?>
<?metadataRepository version='1.2.0'?>
<repository name="z80check" type="org.eclipse.equinox.internal.p2.metadata.repository.LocalMetadataRepository" version="1">
  <units size="4">
    <unit id="org.z80check.eclipse" version="${version}">
      <update id="org.z80check.eclipse" range="[0.0.0,${version})" severity="0"/>
      <properties size="1">
        <property name="org.eclipse.equinox.p2.name" value="z80check"/>
      </properties>
      <provides size="3">
        <provided namespace="org.eclipse.equinox.p2.iu" name="org.z80check.eclipse" version="${version}"/>
        <provided namespace="osgi.bundle" name="org.z80check.eclipse" version="${version}"/>
        <provided namespace="org.eclipse.equinox.p2.eclipse.type" name="bundle" version="1.0.0"/>
      </provides>
      <!-- These are from Eclipse 2023-12, and bring in the rest of Require-Bundle. -->
      <requires size="3">
        <required namespace="osgi.bundle" name="org.eclipse.ui.ide" range="3.22.0"/>
        <required namespace="osgi.bundle" name="org.eclipse.ui.genericeditor" range="1.3.200"/>
        <required namespace="osgi.bundle" name="org.eclipse.ui.console" range="3.13.100"/>
      </requires>
      <artifacts size="1">
        <artifact classifier="osgi.bundle" id="org.z80check.eclipse" version="${version}"/>
      </artifacts>
      <touchpoint id="org.eclipse.equinox.p2.osgi" version="1.0.0"/>
      <touchpointData size="1">
        <instructions size="1">
          <instruction key="manifest">Bundle-SymbolicName: org.z80check.eclipse;singleton:=true&#xA;Bundle-Version: ${version}</instruction>
        </instructions>
      </touchpointData>
    </unit>

    <unit id="org.z80check.feature.feature.jar" version="${version}">
      <provides size="3">
        <provided namespace="org.eclipse.equinox.p2.iu" name="org.z80check.feature.feature.jar" version="${version}"/>
        <provided namespace="org.eclipse.equinox.p2.eclipse.type" name="feature" version="1.0.0"/>
        <provided namespace="org.eclipse.update.feature" name="org.z80check.feature" version="${version}"/>
      </provides>
      <filter>(org.eclipse.update.install.features=true)</filter>
      <artifacts size="1">
        <artifact classifier="org.eclipse.update.feature" id="org.z80check.feature" version="${version}"/>
      </artifacts>
      <touchpoint id="org.eclipse.equinox.p2.osgi" version="1.0.0"/>
      <touchpointData size="1">
        <instructions size="1">
          <instruction key="zipped">true</instruction>
        </instructions>
      </touchpointData>
    </unit>

    <unit id="org.z80check.feature.feature.group" version="${version}" singleton="false">
      <update id="org.z80check.feature.feature.group" range="[0.0.0,${version})" severity="0"/>
      <properties size="4">
        <property name="org.eclipse.equinox.p2.name" value="z80check"/>
        <property name="org.eclipse.equinox.p2.description" value="Checks that a Z80 or Game Boy routine keeps its contract."/>
        <property name="org.eclipse.equinox.p2.provider" value="The z80check authors"/>
        <property name="org.eclipse.equinox.p2.type.group" value="true"/>
      </properties>
      <provides size="1">
        <provided namespace="org.eclipse.equinox.p2.iu" name="org.z80check.feature.feature.group" version="${version}"/>
      </provides>
      <requires size="2">
        <required namespace="org.eclipse.equinox.p2.iu" name="org.z80check.eclipse" range="[${version},${version}]"/>
        <required namespace="org.eclipse.equinox.p2.iu" name="org.z80check.feature.feature.jar" range="[${version},${version}]">
          <filter>(org.eclipse.update.install.features=true)</filter>
        </required>
      </requires>
      <touchpoint id="null" version="0.0.0"/>
      <licenses size="1">
        <license>${licence}</license>
      </licenses>
    </unit>

    <!-- The installer's dialog hides a feature that is in no category. -->
    <unit id="org.z80check.category" version="${version}">
      <properties size="2">
        <property name="org.eclipse.equinox.p2.name" value="z80check"/>
        <property name="org.eclipse.equinox.p2.type.category" value="true"/>
      </properties>
      <provides size="1">
        <provided namespace="org.eclipse.equinox.p2.iu" name="org.z80check.category" version="${version}"/>
      </provides>
      <requires size="1">
        <required namespace="org.eclipse.equinox.p2.iu" name="org.z80check.feature.feature.group" range="[${version},${version}]"/>
      </requires>
      <touchpoint id="null" version="0.0.0"/>
    </unit>
  </units>
</repository>
