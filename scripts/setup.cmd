@echo off
rem Make or update .venv. With "dev", add the test tools.
setlocal
cd /d "%~dp0.."
set "extras="
if "%~1"=="dev" set "extras=[dev]"
if not exist .venv\Scripts\pip.exe py -3 -m venv .venv || exit /b 1
fc /b pyproject.toml ".venv\installed%~1" >nul 2>&1 && exit /b 0
.venv\Scripts\python -m pip install --quiet --editable ".%extras%" || exit /b 1
copy /y pyproject.toml ".venv\installed%~1" >nul
