@echo off
rem Open Banditscope, or run one of its commands.
call "%~dp0setup.cmd" || exit /b 1
"%~dp0..\.venv\Scripts\python" "%~dp0..\main.py" %*
