<?php
// A throwaway WordPress, whose database answers on a socket beside its folder.
const DB_NAME = 'wordpress';
const DB_USER = 'root';
const DB_PASSWORD = '';
const DB_CHARSET = 'utf8mb4';
const WP_CONTENT_DIR = __DIR__ . '/content';
const WP_DEFAULT_THEME = 'cards';
const DISABLE_WP_CRON = true;
// Anywhere else, application passwords need HTTPS.
const WP_ENVIRONMENT_TYPE = 'local';
define('DB_HOST', 'localhost:' . dirname(__DIR__) . '/mariadb.sock');
define('WP_SITEURL', getenv('REAL_WORDPRESS'));
define('WP_CONTENT_URL', WP_SITEURL . '/content');
$table_prefix = 'wp_';

require_once ABSPATH . 'wp-settings.php';
