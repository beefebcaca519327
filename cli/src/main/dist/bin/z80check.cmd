@echo off
rem Starts z80check. JAVA_HOME chooses the JDK, and Z80CHECK_JAVA_OPTS adds options for it.
setlocal DisableDelayedExpansion
for %%J in (java.exe) do set "Z80CHECK_JAVA=%%~$PATH:J"
if not defined JAVA_HOME goto chosen
set "Z80CHECK_JAVA=%JAVA_HOME:"=%\bin\java.exe"
:chosen
if not exist "%Z80CHECK_JAVA%" goto missing

"%Z80CHECK_JAVA%" "@%~dp0..\lib\java.options" %Z80CHECK_JAVA_OPTS% -jar "%~dp0..\lib\z80check.jar" %*
exit /b %ERRORLEVEL%

:missing
>&2 echo z80check: Java was not found. Install a JDK, version 17 or later, or set JAVA_HOME.
exit /b 2
