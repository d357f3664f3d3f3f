while True:
    print(int(input()) // 3)
