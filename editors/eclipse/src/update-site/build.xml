<?xml version="1.0" encoding="UTF-8"?>
<!-- Adds the command to the plug-in, and zips it with a feature and the installer's metadata. pom.xml sets the properties. -->
<project name="update-site" default="zip">
  <dirname property="templates" file="${ant.file.update-site}"/>

  <target name="zip">
    <property name="plugin" location="${work}/site/plugins/org.z80check.eclipse_${version}.jar"/>
    <property name="feature" location="${work}/site/features/org.z80check.feature_${version}.jar"/>
    <delete dir="${work}"/>
    <delete file="${zip}"/>

    <!-- Nearly all of it is jars, which would not shrink. -->
    <zip destfile="${plugin}" compress="false">
      <zipfileset src="${classes}"/>
      <zipfileset file="${gson}" fullpath="lib/gson.jar"/>
      <zipfileset dir="${tool}" prefix="tool" includes="lib/*.jar,licenses/**"/>
      <zipfileset file="${templates}/../../../../LICENSE"/>
    </zip>

    <loadfile property="licence" srcfile="${templates}/../../../../LICENSE"/>
    <copy file="${templates}/feature.xml" todir="${work}">
      <filterchain><expandproperties/></filterchain>
    </copy>
    <zip destfile="${feature}" basedir="${work}" includes="feature.xml"/>

    <checksum file="${plugin}" algorithm="SHA-256" property="plugin.sha"/>
    <checksum file="${feature}" algorithm="SHA-256" property="feature.sha"/>
    <length file="${plugin}" property="plugin.size"/>
    <length file="${feature}" property="feature.size"/>
    <copy todir="${work}/site">
      <fileset dir="${templates}" includes="content.xml,artifacts.xml"/>
      <filterchain><expandproperties/></filterchain>
    </copy>
    <zip destfile="${zip}" basedir="${work}/site" compress="false"/>
    <delete dir="${work}"/>
  </target>
</project>
