<article class="<?= $item['price'] > 30 ? 'dear' : 'cheap' ?>"><a href="/item?id=<?= $item['id'] ?>"><?= htmlspecialchars($item['name']) ?></a><b><?= $item['price'] ?></b></article>
