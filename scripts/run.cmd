@echo off
rem Open Banditscope, or run one of its commands.
call "%~dp0setup.cmd"
if errorlevel 1 exit /b 1
"%~dp0..\.venv\Scripts\python" "%~dp0..\main.py" %*
