<?php
// Lets an article have a featured image.
add_theme_support('post-thumbnails');
