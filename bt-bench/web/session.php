<?php
session_start();
$visits = $_SESSION['visits'] = ($_SESSION['visits'] ?? 0) + 1;
echo 'Visit ', $visits;
