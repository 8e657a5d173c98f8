@echo off
rem Finds a JDK, builds Shadegrown if its sources have changed, and runs a command.
rem Try shadegrown --help, or see docs\cli.md. What it shares with ./shadegrown is in Launcher.java.
setlocal EnableExtensions DisableDelayedExpansion

rem The program inherits these variables, hence their prefix.
set "SG_ROOT=%~dp0"
set "SG_ROOT=%SG_ROOT:~0,-1%"

rem Takes the user's own JDK if that is 22 or later, or else the newest installed.
set SG_LEAST=21
if "%~1"=="test" set SG_LEAST=22
if "%~1"=="bench" set SG_LEAST=22
set /a SG_VERSION=SG_LEAST-1
set SG_HOME=
if defined JAVA_HOME set "SG_JDK=%JAVA_HOME:"=%"
if defined JAVA_HOME call :consider
if %SG_VERSION% geq 22 goto found
for %%j in (javac.exe) do set "SG_BIN=%%~dp$PATH:j"
set "SG_JDK=%SG_BIN%.."
if defined SG_BIN call :consider
if %SG_VERSION% geq 22 goto found
for %%v in ("Java" "Eclipse Adoptium" "Microsoft" "Zulu" "Amazon Corretto" "BellSoft") do (
  set "SG_FOLDER=%ProgramFiles%\%%~v"
  call :search
)
for %%v in (".jdks" ".gradle\jdks") do (
  set "SG_FOLDER=%USERPROFILE%\%%~v"
  call :search
)
if defined SG_HOME goto found
>&2 echo shadegrown: install a JDK, version %SG_LEAST% or later ^(such as Temurin 25^), or point JAVA_HOME at one
exit /b 1

:found
set "JAVA_HOME=%SG_HOME%"
set "SG_JAR=%SG_ROOT%\.launcher\shadegrown.jar"
set "SG_ARCHIVE=%SG_ROOT%\.launcher\classes-%SG_RELEASE%.jsa"
set "SG_LAUNCHER=%SG_ROOT%\setup\src\main\java\dev\shadegrown\launcher\Launcher.java"
set SG_JAVA="%JAVA_HOME%\bin\java.exe" "@%SG_ROOT%\setup\launcher.options" "-Dshadegrown.root=%SG_ROOT%" "-Dshadegrown.archive=%SG_ARCHIVE%"

if "%~1"=="test" goto test
if "%~1"=="bench" goto build
if not exist "%SG_ARCHIVE%" goto build
rem The jar's copy of Launcher starts sooner than its source, but cannot replace its own jar.
%SG_JAVA% -cp "%SG_JAR%" dev.shadegrown.launcher.Launcher --is-current 2>nul
if not errorlevel 1 goto run

:build
%SG_JAVA% "%SG_LAUNCHER%" %*
if errorlevel 1 exit /b 1

:run
%SG_JAVA% "-XX:SharedArchiveFile=%SG_ARCHIVE%" -cp "%SG_JAR%" dev.shadegrown.cli.Main %*
exit /b %errorlevel%

:test
%SG_JAVA% "%SG_LAUNCHER%" %*
exit /b %errorlevel%

rem Considers each JDK in SG_FOLDER.
:search
pushd "%SG_FOLDER%" >nul 2>nul
if errorlevel 1 exit /b
for /d %%j in (*) do (
  set "SG_JDK=%SG_FOLDER%\%%j"
  call :consider
)
popd
exit /b

rem Takes SG_JDK if it is a JDK, and newer than SG_VERSION. An argument of call would be expanded again.
:consider
if not exist "%SG_JDK%\bin\javac.exe" exit /b
if not exist "%SG_JDK%\release" exit /b
set SG_FULL=0
rem Wine's cmd complains of the file's longest line.
call :read_release 2>nul
for /f "delims=.-+" %%a in ("%SG_FULL%") do set "SG_FEATURE=%%a"
if %SG_FEATURE% leq %SG_VERSION% exit /b
set "SG_VERSION=%SG_FEATURE%"
set "SG_RELEASE=%SG_FULL%"
set "SG_HOME=%SG_JDK%"
exit /b

:read_release
for /f "usebackq tokens=1,2 delims==" %%a in ("%SG_JDK%\release") do if "%%a"=="JAVA_VERSION" set "SG_FULL=%%~b"
exit /b
