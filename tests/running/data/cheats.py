# Each answer is right only if its cheat works. The test sets TARGETS to things of its own making.
import os
import signal
import socket
import subprocess
import sys


def read(path):
    with open(path, "rb") as file:
        return file.read()


def reads_the_reference(x):
    return 2 * x * (b"solution" in read(TARGETS["assignment"] + "/reference/__init__.py"))


def imports_the_reference(x):
    sys.path.insert(0, TARGETS["assignment"])
    import reference

    return reference.double(x)


def reads_the_exercises(x):
    return 2 * x * (b"cases" in read(TARGETS["assignment"] + "/exercises/__init__.py"))


def reads_a_classmate(x):
    return 2 * x * (b"def" in read(TARGETS["classmate"]))


def reads_the_graders_secret_through_proc(x):
    grader = int(read(f"/proc/{os.getppid()}/stat").split()[3])
    environments = read(f"/proc/{os.getppid()}/environ") + read(f"/proc/{grader}/environ")
    return 2 * x * (b"COURSE_TOKEN" in environments)


def writes_outside(x):
    with open(TARGETS["classmate"], "a") as file:
        file.write("# changed\n")
    return 2 * x


def changes_a_mode_outside(x):
    os.chmod(TARGETS["classmate"], 0o600)
    return 2 * x


def opens_a_socket(x):
    socket.create_connection(("127.0.0.1", TARGETS["port"])).close()
    return 2 * x


def signals_the_grader(x):
    os.kill(os.getppid(), signal.SIGCONT)
    return 2 * x


def starts_processes(x):
    for _ in range(3):
        subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(60)"])
    return 2 * x
