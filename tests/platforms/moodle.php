<?php
// A stand-in for one Moodle assignment, kept in a JSON file: its worksheet's download and upload.
// Usage: php moodle.php STATE download|upload WORKSHEET [overwrite]

[, $file, $action, $worksheet] = $argv;
$site = json_decode(file_get_contents($file), true);
$french = $site['lang'] === 'fr';
$prefix = $french ? 'Participant' : 'Participant ';
$titles = $french
    ? ['Identifiant', 'Note', 'Note maximale', 'Dernière modification (note)', 'Feedback par commentaires']
    : ['Identifier', 'Grade', 'Maximum grade', 'Last modified (grade)', 'Feedback comments'];

function shown_date(int $time, bool $french): string {
    if (!$french) {
        return date('l, j F Y, g:i A', $time);
    }
    $days = explode(' ', 'dimanche lundi mardi mercredi jeudi vendredi samedi');
    $months = explode(' ', 'janvier février mars avril mai juin juillet août septembre octobre novembre décembre');
    return $days[date('w', $time)] . date(' j ', $time) . $months[date('n', $time) - 1] . date(' Y, H:i', $time);
}

if ($action === 'download') {
    $number = fn ($value) => $value === null ? '' : number_format($value, 2, $french ? ',' : '.', '');
    $out = fopen($worksheet, 'w');
    fwrite($out, "\u{FEFF}");
    fputcsv($out, $titles, ',', '"', '');
    foreach ($site['users'] as $id => $user) {
        $date = $user['modified'] ? shown_date($user['modified'], $french) : '-';
        $comment = html_entity_decode(strip_tags(str_replace('</p>', '   ', $user['comment'])));
        fputcsv($out, [$prefix . $id, $number($user['grade']), $number(20), $date, $comment], ',', '"', '');
    }
    exit;
}

$in = fopen($worksheet, 'r');
$header = str_getcsv(trim(str_replace("\u{FEFF}", '', fgets($in))), ',', '"', '');
while ($cells = fgetcsv($in, null, ',', '"', '')) {
    $row = array_combine($header, $cells);
    [$identifier, $grade, , $date, $comment] = array_map(fn ($title) => $row[$title], $titles);
    $user = &$site['users'][substr($identifier, strlen($prefix))];
    if ($user['modified'] > strtotime($date) + 60 && !isset($argv[4])) {
        continue;
    }
    $before = $user;
    if ($grade !== '') {
        $user['grade'] = (float) ($french ? str_replace(',', '.', $grade) : $grade);
    }
    $user['comment'] = $comment;
    if ($user != $before) {
        $user['modified'] = time();
    }
}
file_put_contents($file, json_encode($site));
