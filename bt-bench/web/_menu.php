<nav><h1><?= htmlspecialchars($title) ?></h1><?php foreach (['home', 'offers', 'cart', 'help'] as $section) { ?><a href="/<?= $section ?>"><?= $section ?></a><?php } ?></nav>
