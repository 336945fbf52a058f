@echo off
rem Run the tests. Arguments go to pytest.
setlocal
call "%~dp0setup.cmd" dev
if errorlevel 1 exit /b 1
cd /d "%~dp0.."
.venv\Scripts\python -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal %*
