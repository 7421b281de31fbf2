<?php
// An article's page, with the Open Graph tags that a news site's plugin would add.
the_post();
?>
<!doctype html>
<meta charset="utf-8">
<?php rel_canonical(); ?>
<meta property="og:title" content="<?= esc_attr(get_the_title()) ?>">
<meta property="og:description" content="<?= esc_attr(get_the_excerpt()) ?>">
<meta property="og:image" content="<?= esc_url(get_the_post_thumbnail_url(null, 'full')) ?>">
<title><?php the_title(); ?></title>
<?php the_content(); ?>
