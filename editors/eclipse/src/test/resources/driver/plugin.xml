<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension point="org.eclipse.ui.startup">
    <startup class="org.z80check.eclipse.workbench.driver.Driver"/>
  </extension>
</plugin>
