<?php
$call = curl_init($_SERVER['UPSTREAM']);
curl_setopt($call, CURLOPT_RETURNTRANSFER, true);
echo 'Rate: ', htmlspecialchars(curl_exec($call));
