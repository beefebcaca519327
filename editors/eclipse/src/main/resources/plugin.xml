<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension point="org.eclipse.core.resources.markers" id="problem" name="z80check Problem">
    <super type="org.eclipse.core.resources.problemmarker"/>
    <super type="org.eclipse.core.resources.textmarker"/>
    <persistent value="true"/>
    <attribute name="origin"/>
    <attribute name="topic"/>
  </extension>

  <extension point="org.eclipse.ui.commands">
    <category id="org.z80check.eclipse.commands" name="z80check"/>
    <command id="org.z80check.eclipse.check" categoryId="org.z80check.eclipse.commands" name="Check"
             description="Run stored, boundary and random cases, then try a short proof"
             defaultHandler="org.z80check.eclipse.ui.RunHandler"/>
    <command id="org.z80check.eclipse.prove" categoryId="org.z80check.eclipse.commands" name="Prove"
             description="Prove that no input breaks the contract"
             defaultHandler="org.z80check.eclipse.ui.RunHandler"/>
    <command id="org.z80check.eclipse.fuzz" categoryId="org.z80check.eclipse.commands" name="Fuzz"
             description="Search for faults, guided by coverage"
             defaultHandler="org.z80check.eclipse.ui.RunHandler"/>
    <command id="org.z80check.eclipse.survey" categoryId="org.z80check.eclipse.commands" name="Survey"
             description="List what each routine reads, changes and costs, and find hazards"
             defaultHandler="org.z80check.eclipse.ui.RunHandler"/>
    <command id="org.z80check.eclipse.diff" categoryId="org.z80check.eclipse.commands" name="Diff..."
             description="Compare the routines of two builds, or of a file and a git revision"
             defaultHandler="org.z80check.eclipse.ui.RunHandler"/>
    <command id="org.z80check.eclipse.stop" categoryId="org.z80check.eclipse.commands" name="Stop"
             description="Stop z80check, and show what it has found so far"
             defaultHandler="org.z80check.eclipse.ui.StopHandler"/>
  </extension>

  <extension point="org.eclipse.ui.bindings">
    <key sequence="M2+M3+K C" commandId="org.z80check.eclipse.check" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M2+M3+K P" commandId="org.z80check.eclipse.prove" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M2+M3+K F" commandId="org.z80check.eclipse.fuzz" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M2+M3+K S" commandId="org.z80check.eclipse.survey" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M2+M3+K D" commandId="org.z80check.eclipse.diff" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
  </extension>

  <extension point="org.eclipse.ui.menus">
    <menuContribution locationURI="menu:org.eclipse.ui.main.menu?after=additions">
      <menu id="org.z80check.eclipse.menu" label="z80check">
        <command commandId="org.z80check.eclipse.check"/>
        <command commandId="org.z80check.eclipse.prove"/>
        <command commandId="org.z80check.eclipse.fuzz"/>
        <command commandId="org.z80check.eclipse.survey"/>
        <command commandId="org.z80check.eclipse.diff"/>
        <command commandId="org.z80check.eclipse.stop"/>
      </menu>
    </menuContribution>
    <menuContribution locationURI="popup:org.eclipse.ui.popup.any?after=additions">
      <menu id="org.z80check.eclipse.popup" label="z80check">
        <visibleWhen checkEnabled="false">
          <or>
            <with variable="activeMenuSelection">
              <iterate ifEmpty="false"><reference definitionId="org.z80check.eclipse.checkable"/></iterate>
            </with>
            <with variable="activeMenuEditorInput">
              <iterate ifEmpty="false"><reference definitionId="org.z80check.eclipse.checkable"/></iterate>
            </with>
          </or>
        </visibleWhen>
        <command commandId="org.z80check.eclipse.check"/>
        <command commandId="org.z80check.eclipse.prove"/>
        <command commandId="org.z80check.eclipse.fuzz"/>
        <command commandId="org.z80check.eclipse.survey"/>
        <command commandId="org.z80check.eclipse.diff"/>
      </menu>
    </menuContribution>
    <menuContribution locationURI="toolbar:org.z80check.eclipse.results">
      <command commandId="org.z80check.eclipse.check"/>
      <command commandId="org.z80check.eclipse.prove"/>
      <command commandId="org.z80check.eclipse.fuzz"/>
      <command commandId="org.z80check.eclipse.survey"/>
      <command commandId="org.z80check.eclipse.diff"/>
      <command commandId="org.z80check.eclipse.stop"/>
    </menuContribution>
  </extension>

  <extension point="org.eclipse.core.expressions.definitions">
    <definition id="org.z80check.eclipse.checkable">
      <adapt type="org.eclipse.core.resources.IFile">
        <or>
          <test property="org.eclipse.core.resources.name" value="z80check.toml"/>
          <test property="org.eclipse.core.resources.name" value="*.contract"/>
          <test property="org.eclipse.core.resources.name" value="*.asm"/>
          <test property="org.eclipse.core.resources.name" value="*.s"/>
          <test property="org.eclipse.core.resources.name" value="*.z80"/>
          <test property="org.eclipse.core.resources.name" value="*.sm83"/>
          <test property="org.eclipse.core.resources.name" value="*.inc"/>
          <test property="org.eclipse.core.resources.name" value="*.gb"/>
          <test property="org.eclipse.core.resources.name" value="*.gbc"/>
          <test property="org.eclipse.core.resources.name" value="*.sms"/>
          <test property="org.eclipse.core.resources.name" value="*.gg"/>
          <test property="org.eclipse.core.resources.name" value="*.bin"/>
          <test property="org.eclipse.core.resources.name" value="*.rom"/>
          <test property="org.eclipse.core.resources.name" value="*.ihx"/>
          <test property="org.eclipse.core.resources.name" value="*.tap"/>
          <test property="org.eclipse.core.resources.name" value="*.sna"/>
        </or>
      </adapt>
    </definition>
  </extension>

  <extension point="org.eclipse.ui.views">
    <category id="org.z80check.eclipse.views" name="z80check"/>
    <view id="org.z80check.eclipse.results" category="org.z80check.eclipse.views" name="z80check"
          icon="icons/boxes.png"
          class="org.z80check.eclipse.view.ResultsView"/>
  </extension>
  <extension point="org.eclipse.ui.perspectiveExtensions">
    <perspectiveExtension targetID="*">
      <view id="org.z80check.eclipse.results" relative="org.eclipse.ui.views.TaskList" relationship="stack" visible="false"/>
    </perspectiveExtension>
  </extension>

  <extension point="org.eclipse.ui.preferencePages">
    <page id="org.z80check.eclipse.preferences" name="z80check" class="org.z80check.eclipse.ui.PreferencesPage"/>
  </extension>
  <extension point="org.eclipse.ui.propertyPages">
    <page id="org.z80check.eclipse.flags" name="z80check" class="org.z80check.eclipse.ui.FlagsPage">
      <enabledWhen>
        <adapt type="org.eclipse.core.resources.IFile">
          <not><test property="org.eclipse.core.resources.name" value="*.contract"/></not>
        </adapt>
      </enabledWhen>
    </page>
  </extension>
  <extension point="org.eclipse.ui.startup">
    <startup class="org.z80check.eclipse.ui.CheckOnSave"/>
  </extension>

  <extension point="org.eclipse.core.contenttype.contentTypes">
    <content-type id="contract" name="z80check Contract" base-type="org.eclipse.core.runtime.text"
                  file-extensions="contract" default-charset="UTF-8"/>
    <!-- So that these open in Eclipse, with their markers, where no other plug-in claims them. -->
    <content-type id="source" name="z80check Source" base-type="org.eclipse.core.runtime.text" priority="low"
                  file-extensions="asm,s,z80,sm83,inc" file-names="z80check.toml"/>
  </extension>
  <extension point="org.eclipse.ui.editors">
    <editorContentTypeBinding contentTypeId="org.z80check.eclipse.contract" editorId="org.eclipse.ui.genericeditor.GenericEditor"/>
  </extension>
  <extension point="org.eclipse.ui.genericeditor.presentationReconcilers">
    <presentationReconciler contentType="org.z80check.eclipse.contract" class="org.z80check.eclipse.editor.ContractColours"/>
  </extension>
</plugin>
