<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.z80check.feature" label="z80check" version="${version}" provider-name="The z80check authors">
  <description>Checks that a Z80 or Game Boy routine keeps its contract.</description>
  <license>${licence}</license>
  <plugin id="org.z80check.eclipse" version="${version}" unpack="false"/>
</feature>
