def boards(n, placed):
    if len(placed) == n:
        yield list(placed)
        return
    for col in range(n):
        if all(col != c and abs(col - c) != len(placed) - r for r, c in enumerate(placed)):
            placed.append(col)
            for board in boards(n, placed):
                yield board
            placed.pop()


for found in boards(int(input()), []):
    print(found)
