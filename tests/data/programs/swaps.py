def permute(order, k):
    if k == len(order):
        print(order)
    for other in range(k, len(order)):
        order[k], order[other] = order[other], order[k]
        if all(abs(order[k] - order[i]) != k - i for i in range(k)):
            permute(order, k + 1)
        order[k], order[other] = order[other], order[k]


permute(list(range(int(input()))), 0)
