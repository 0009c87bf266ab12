<?php
function select($sql, $id) {
    $db = new PDO($_SERVER['DB_DSN'], $_SERVER['DB_USER'], $_SERVER['DB_PASSWORD'], [PDO::ATTR_PERSISTENT => true]);
    $statement = $db->prepare($sql);
    $statement->bindValue(1, $id, PDO::PARAM_INT);
    $statement->execute();
    return $statement->fetchAll(PDO::FETCH_ASSOC);
}
