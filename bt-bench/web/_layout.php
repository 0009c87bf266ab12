<!doctype html>
<title><?= htmlspecialchars($title) ?></title>
<?php include __DIR__ . '/_menu.php' ?>
<main><?php foreach ($items as $item) include __DIR__ . '/_card.php' ?></main>
<footer>Prices include tax.</footer>
