<table><?php foreach ($rows as $row) { ?><tr><td><?= $row['id'] ?></td><td><?= htmlspecialchars($row['name']) ?></td><td><?= $row['price'] ?></td></tr><?php } ?></table>
