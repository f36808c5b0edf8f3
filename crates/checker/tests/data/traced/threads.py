import threading

n = int(input())
found = []


def search(placed):
    if len(placed) == n:
        found.append(placed)
        return
    for col in range(n):
        if all(col != c and abs(col - c) != len(placed) - r for r, c in enumerate(placed)):
            search(placed + [col])


def work(first):
    together.wait()
    search([first])


together = threading.Barrier(n)
workers = [threading.Thread(target=work, args=(first,)) for first in range(n)]
for worker in workers:
    worker.start()
for worker in workers:
    worker.join()
print(len(found))
