<?php
// Installs an empty news site, and prints the application password of its user, `editor`.
const WP_INSTALLING = true;
require __DIR__ . '/wp-load.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';

$editor = wp_install('Le Fil', 'editor', 'editor@news.test', false)['user_id'];
foreach (get_posts() as $sample) {
    wp_delete_post($sample->ID, true);
}
update_option('posts_per_rss', 50);
update_option('permalink_structure', '/%postname%/');
update_option('rewrite_rules', '');

[$password] = WP_Application_Passwords::create_new_application_password($editor, ['name' => 'semel']);
echo $password;
