// A solution for judge.bats that does what its first argument says, and then answers YES.
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static void fill_memory(size_t megabytes) {
  volatile char* memory = malloc(megabytes << 20);
  for (size_t at = 0; at < megabytes << 20; at += 4096) memory[at] = 1;
}

static void use_cpu(long milliseconds) {
  while (clock() < milliseconds * (CLOCKS_PER_SEC / 1000)) continue;
}

static int recurse(long kilobytes) {
  volatile char frame[1024];
  frame[kilobytes % 1024] = 1;
  return kilobytes > 0 ? recurse(kilobytes - 1) + frame[kilobytes % 1024] : 0;
}

/// Leaves four processes: a child, one in a new session, its child, and an orphan. Each adds its number to ./pids.
static void leave_processes(void) {
  int ready[2];
  if (pipe(ready) != 0) abort();
  for (int kind = 0; kind < 3; ++kind) {
    if (fork() != 0) continue;
    if (kind > 0) setsid();
    if (kind > 0 && fork() != 0 && kind == 2) _exit(0);
    signal(SIGTERM, SIG_IGN);
    FILE* pids = fopen("pids", "a");
    fprintf(pids, "%d\n", getpid());
    fclose(pids);
    close(ready[1]);
    sleep(60);
    _exit(0);
  }
  close(ready[1]);
  char byte;
  if (read(ready[0], &byte, 1) != 0) abort();
}

/// Three children, which all hold their memory at one time.
static void share_work(size_t megabytes, long milliseconds) {
  for (int child = 0; child < 3; ++child) {
    if (fork() != 0) continue;
    fill_memory(megabytes);
    use_cpu(milliseconds);
    sleep(megabytes > 0 ? 60 : 0);
    _exit(0);
  }
  while (wait(NULL) > 0) continue;
}

/// Four children in turn, whose CPU time the system tells nobody.
static void forget_children(long milliseconds) {
  signal(SIGCHLD, SIG_IGN);
  for (int child = 0; child < 4; ++child) {
    if (fork() == 0) {
      use_cpu(milliseconds);
      _exit(0);
    }
    wait(NULL);
  }
}

static long wall_milliseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void* spin_until(void* end) {
  while (wall_milliseconds() < *(long*)end) continue;
  return NULL;
}

/// The main thread sleeps meanwhile.
static void spin_in_thread(long milliseconds) {
  long end = wall_milliseconds() + milliseconds;
  pthread_t thread;
  if (pthread_create(&thread, NULL, spin_until, &end) != 0) abort();
  pthread_join(thread, NULL);
}

int main(int count, char** words) {
  const char* what = words[1];
  const long amount = count > 2 ? atol(words[2]) : 0;
  if (strcmp(what, "memory") == 0) fill_memory((size_t)amount);
  if (strcmp(what, "reserve") == 0 && malloc((size_t)amount << 20) == NULL) abort();
  if (strcmp(what, "cpu") == 0) use_cpu(amount);
  if (strcmp(what, "stack") == 0 && recurse(amount) < 0) abort();
  if (strcmp(what, "signal") == 0) raise((int)amount);
  if (strcmp(what, "joint-memory") == 0) share_work((size_t)amount, 0);
  if (strcmp(what, "joint-cpu") == 0) share_work(0, amount);
  if (strcmp(what, "forgotten-cpu") == 0) forget_children(amount);
  if (strcmp(what, "thread") == 0) spin_in_thread(amount);
  if (strcmp(what, "close") == 0 && fclose(stdout) == 0) sleep((unsigned)amount);
  if (strcmp(what, "fork") == 0) leave_processes();
  if (strcmp(what, "fork") == 0) sleep((unsigned)amount);
  for (long line = 0; strcmp(what, "chatter") == 0 && line < amount; ++line) fprintf(stderr, "%999s\n", "debug");
  puts("YES");
}
