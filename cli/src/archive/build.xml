<?xml version="1.0" encoding="UTF-8"?>
<!-- Adds licences and completion to target/z80check, and packs it. pom.xml sets the properties. -->
<project name="archive" default="pack">
  <property name="tool" location="${target}/z80check"/>
  <property name="licenses" location="${tool}/licenses"/>
  <property name="sources" location="${target}/licence-sources"/>

  <macrodef name="notice" description="Copies the first lines of a file in a jar.">
    <attribute name="jar"/>
    <attribute name="entry"/>
    <attribute name="to"/>
    <attribute name="skip" default="0"/>
    <attribute name="lines" default="-1"/>
    <sequential>
      <copy tofile="${licenses}/@{to}" encoding="UTF-8" overwrite="true">
        <zipentry zipfile="@{jar}" name="@{entry}"/>
        <filterchain><headfilter skip="@{skip}" lines="@{lines}"/></filterchain>
      </copy>
    </sequential>
  </macrodef>

  <target name="every-library-is-listed">
    <pathconvert property="bundled" refid="maven.runtime.classpath" pathsep=" " dirsep="/">
      <regexpmapper from="^(?!.*/z80check-[^/]*$).*/([^/]+)/[^/]+/[^/]+\.jar$" to="\1" handledirsep="true"/>
    </pathconvert>
    <fail message="No libraries were found on the class path.">
      <condition><not><contains string="${bundled}" substring="picocli"/></not></condition>
    </fail>
    <pathconvert property="unlisted" pathsep=", " setonempty="false">
      <difference>
        <union>
          <tokens id="listed"><file file="${licenses}/README.md"/><stringtokenizer delims="`"/></tokens>
          <tokens><string value="${bundled}"/><stringtokenizer/></tokens>
        </union>
        <resources refid="listed"/>
      </difference>
    </pathconvert>
    <fail if="unlisted" message="Give the licence of ${unlisted} in cli/src/main/dist/licenses/README.md."/>
  </target>

  <target name="licences" depends="every-library-is-listed">
    <copy file="${root}/LICENSE" tofile="${licenses}/MIT.txt"/>
    <notice jar="${org.opentest4j:opentest4j:jar}" entry="META-INF/LICENSE" to="Apache-2.0.txt"/>
    <notice jar="${org.junit.platform:junit-platform-commons:jar}" entry="META-INF/LICENSE.md" to="EPL-2.0.md"/>
    <notice jar="${org.junit.platform:junit-platform-commons:jar}" entry="META-INF/LICENSE-notice.md" to="junit-platform.md"/>
    <notice jar="${org.checkerframework:checker-qual:jar}" entry="META-INF/LICENSE.txt" to="checker-qual.txt"/>
    <notice jar="${commons-codec:commons-codec:jar}" entry="META-INF/NOTICE.txt" to="commons/commons-codec.txt"/>
    <notice jar="${commons-io:commons-io:jar}" entry="META-INF/NOTICE.txt" to="commons/commons-io.txt"/>
    <notice jar="${org.apache.commons:commons-lang3:jar}" entry="META-INF/NOTICE.txt" to="commons/commons-lang3.txt"/>
    <notice jar="${org.apache.commons:commons-text:jar}" entry="META-INF/NOTICE.txt" to="commons/commons-text.txt"/>
    <unzip src="${org.eclipse.collections:eclipse-collections-api:jar}" dest="${licenses}/eclipse-collections">
      <patternset includes="LICENSE-*,about.html"/>
    </unzip>
    <notice jar="${sources}/asm-sources.jar" entry="org/objectweb/asm/package.html" skip="3" lines="27" to="asm.txt"/>
    <notice jar="${sources}/turnkey-support-sources.jar" entry="tools/aqua/turnkey/support/TurnKey.java" skip="1" lines="15" to="turnkey.txt"/>
    <notice jar="${sources}/classgraph.jar" entry="LICENSE-ClassGraph.txt" to="classgraph.txt"/>
    <notice jar="${sources}/byte-buddy-agent.jar" entry="META-INF/NOTICE" to="byte-buddy.txt"/>
    <notice jar="${sources}/org.jacoco.core.jar" entry="about.html" to="jacoco.html"/>
  </target>

  <target name="completion">
    <mkdir dir="${tool}/share/bash-completion/completions"/>
    <java classname="org.z80check.cli.Completion" classpath="${tool}/lib/z80check.jar" fork="true" failonerror="true"
          output="${tool}/share/bash-completion/completions/z80check" logError="true"/>
  </target>

  <target name="pack" depends="licences,completion">
    <fixcrlf srcdir="${tool}/bin" includes="*.cmd" eol="crlf"/>
    <fixcrlf srcdir="${tool}" includes="bin/z80check,share/**" eol="lf"/>
    <zipfileset id="script" dir="${tool}" prefix="${name}" includes="bin/z80check" filemode="755"/>
    <zipfileset id="built" dir="${tool}" prefix="${name}" includes="bin/*.cmd,lib/*.jar,lib/warm-up/*,lib/java.options,licenses/**,share/**"/>
    <zipfileset id="manual" dir="${root}" prefix="${name}" includes="LICENSE,README.md,docs/**,examples/**"
                excludes="**/target/**,**/counterexamples/**,**/.z80check-cache/**"/>
    <delete><fileset dir="${target}" includes="${name}.zip,${name}.tar.gz"/></delete>
    <tar destfile="${target}/${name}.tar.gz" compression="gzip" longfile="posix">
      <zipfileset refid="script"/>
      <zipfileset refid="built"/>
      <zipfileset refid="manual"/>
    </tar>
    <!-- Nearly all of it is jars, which would not shrink. -->
    <zip destfile="${target}/${name}.zip" compress="false">
      <zipfileset refid="script"/>
      <zipfileset refid="built"/>
      <zipfileset refid="manual"/>
    </zip>
  </target>
</project>
