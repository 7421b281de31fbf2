<?php
// The site calls nobody: no update check, no ping, no mail.
add_filter('pre_http_request', fn () => new WP_Error('isolated', 'This site makes no requests.'));
add_filter('pre_wp_mail', fn () => false);
